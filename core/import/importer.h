#pragma once

#include <QByteArray>
#include <QString>

#include "core/analysis/dataset.h"
#include "core/base/progress.h"
#include "core/import/import_options.h"
#include "core/import/left_out.h"

// Tables into counts: the one importer behind the command line, the dialog and pasting.
namespace banditlab {

struct ImportInput {
    QString path;                   ///< "-" for standard input
    std::optional<QByteArray> text; ///< pasted cells, for which the path is only a name
};

/// What the importer made of the first sheet that it could use, as far as it got.
struct ImportPreview {
    std::vector<std::string> sheets; ///< of all the workbooks
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows; ///< the first few below the header
    ImportOptions roles;
};

struct Imported {
    Dataset data;
    std::vector<LeftOut> leftOut;
};

/// Throws InputError, or ImportQuestion where an option would settle it. The preview is filled even then.
Imported importTables(const std::vector<ImportInput>& inputs, const ImportOptions& options,
                      ImportPreview& preview, const Progress& progress = {});

} // namespace banditlab
