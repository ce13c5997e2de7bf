#pragma once

#include <map>

#include <QWidget>

#include "core/import/importer.h"

class QFormLayout;
class QVBoxLayout;

namespace banditlab {

/// The importer's options as controls. Each shows what was guessed until the user chooses. An option that
/// may be repeated always has one spare control.
class ImportForm : public QWidget {
    Q_OBJECT

public:
    ImportForm();

    /// Throws InputError for text that is not in an option's shape.
    ImportOptions options() const;
    void present(const ImportPreview& preview);
    /// Answers an ImportQuestion.
    void choose(const std::string& option, const std::string& value);

signals:
    void edited();

private:
    struct Option {
        QString label;
        QString hint; ///< an option with one is typed, and the others are picked
        QVBoxLayout* column = nullptr;
        std::vector<QWidget*> controls;
        std::vector<std::string> values; ///< by control, as the command line would have them; empty for none
        std::vector<ImportChoice> choices;
        std::optional<std::string> guess;
    };

    void addOption(QFormLayout* form, const std::string& name, const QString& label, const QString& hint = {});
    void addControl(const std::string& name);
    void set(const std::string& name, std::size_t place, const std::string& value);
    void offer(const std::string& name, const std::optional<std::string>& guess,
               std::vector<ImportChoice> choices);
    void showValues(const std::string& name);

    std::map<std::string, Option> options_;
};

} // namespace banditlab
