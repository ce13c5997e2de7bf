#pragma once

#include <map>

#include <QWidget>

#include "core/data/importer.h"

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace banditlab {

/// The importer's options as controls. Each shows what was guessed until the user chooses.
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
    void addChoice(QFormLayout* form, const std::string& option, const QString& label);
    void addText(QFormLayout* form, const std::string& option, const QString& label, const QString& hint);
    void fill(const std::string& option, const std::optional<std::string>& guess,
              const std::vector<ImportChoice>& choices);

    std::map<std::string, std::string> chosen_; ///< by option, as the command line would have it
    std::map<std::string, QComboBox*> boxes_;
    std::map<std::string, QLineEdit*> fields_;
};

} // namespace banditlab
