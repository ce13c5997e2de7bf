#pragma once

#include "app/workbench/commands.h"
#include "core/project/project.h"
#include "core/view/report.h"

namespace banditlab {

/// What the input of `chart` or `report` can show: the pages of the window, without the window.
class CommandInputs {
public:
    explicit CommandInputs(const PublishArguments& arguments);

    /// The likeliest to be meant comes first.
    const std::vector<Page>& pages() const { return pages_; }
    const QString& source() const { return source_; }
    Report report(Page page) const;

private:
    static Report runOf(const SavedProject& saved);

    const PublishArguments& arguments_;
    std::vector<SavedProject> projects_;
    std::vector<Page> pages_;
    QString source_;
};

} // namespace banditlab
