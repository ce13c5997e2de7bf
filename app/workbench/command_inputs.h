#pragma once

#include "app/workbench/subcommands.h"
#include "core/project/project.h"
#include "core/view/report.h"

namespace banditlab {

/// The files or counts given to `chart` or `report`, and the pages of the window that they can fill.
class CommandInputs {
public:
    explicit CommandInputs(const OutputArguments& arguments);

    /// The page likeliest to be meant comes first.
    const std::vector<Page>& pages() const { return pages_; }
    const QString& source() const { return source_; }
    Report report(Page page) const;

private:
    static Report runOf(const SavedProject& saved);

    const OutputArguments& arguments_;
    std::vector<SavedProject> projects_;
    std::vector<Page> pages_;
    QString source_;
};

} // namespace banditlab
