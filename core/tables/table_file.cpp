#include "core/tables/table_file.h"

#include <cmath>
#include <stdexcept>

#include <fmt/format.h>
#include <xlsxwriter.h>

#include <QFile>
#include <QTemporaryDir>

namespace banditlab {
namespace {

constexpr double columnWidth = 20; // in characters

lxw_error writeCell(lxw_worksheet* sheet, lxw_row_t row, lxw_col_t column, const DataTable::Value& value,
                    lxw_format* format) {
    if (const auto* text = std::get_if<std::string>(&value))
        return worksheet_write_string(sheet, row, column, text->c_str(), format);
    const auto* number = std::get_if<double>(&value);
    return number != nullptr && std::isfinite(*number)
               ? worksheet_write_number(sheet, row, column, *number, format)
               : LXW_NO_ERROR;
}

} // namespace

QByteArray csvFile(const DataTable& table) {
    const QByteArray text = QByteArray::fromStdString(csvText(table));
    // Excel reads a file as UTF-8 only if it starts with this mark. Scripts are spared it where they can be.
    return std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; }) ? "\xef\xbb\xbf" + text : text;
}

QByteArray xlsxFile(const DataTable& table) {
    const QTemporaryDir folder; // libxlsxwriter before 1.1.5 writes only to a path
    QFile file(folder.filePath("table.xlsx"));
    lxw_workbook* book = workbook_new(QFile::encodeName(file.fileName()).constData());
    if (book == nullptr) throw std::bad_alloc();
    lxw_worksheet* sheet = workbook_add_worksheet(book, "Data");
    lxw_format* bold = workbook_add_format(book);
    format_set_bold(bold);
    worksheet_freeze_panes(sheet, 1, 0);
    worksheet_set_column(sheet, 0, static_cast<lxw_col_t>(table.lines.front().size() - 1), columnWidth,
                         nullptr);

    lxw_error fault = LXW_NO_ERROR;
    for (lxw_row_t row = 0; row < table.lines.size(); ++row)
        for (lxw_col_t column = 0; column < table.lines[row].size() && fault == LXW_NO_ERROR; ++column)
            fault = writeCell(sheet, row, column, table.lines[row][column], row == 0 ? bold : nullptr);
    fault = std::max(fault, workbook_close(book));
    if (fault != LXW_NO_ERROR || !file.open(QIODevice::ReadOnly))
        throw std::runtime_error(
            fmt::format("the workbook was not saved: it could not be put together in {} ({})",
                        QDir::tempPath().toStdString(), lxw_strerror(fault)));
    return file.readAll();
}

} // namespace banditlab
