#include "ui/shell/help_menu.h"

#include <span>

#include <QApplication>
#include <QDialog>
#include <QMenu>
#include <QMessageBox>
#include <QTextBrowser>
#include <QVBoxLayout>

#include "core/report/glossary.h"

namespace banditlab {
namespace {

constexpr auto keys = std::to_array<glossary::Term>({
    {"Ctrl+1 to Ctrl+6", "Go to a page."},
    {"F5, F6", "Run or pause; serve one user."},
    {"Ctrl+[, Ctrl+]", "Slower; faster."},
    {"Page Down, Page Up", "The next or previous step of a lesson. In a presentation, the arrow keys too."},
    {"F11", "Present the lessons on the whole screen. Esc ends it."},
    {"On a chart", "Left and Right move the read-out, + and − zoom, and 0 resets the zoom. Ctrl+C copies it."},
    {"On a table", "Ctrl+C copies it as cells."},
});

void showTerms(QWidget* parent, const QString& title, std::span<const glossary::Term> terms) {
    QString html;
    for (const auto& [name, meaning] : terms)
        html += QString("<p><b>%1</b><br>%2</p>")
                    .arg(QString(name).toHtmlEscaped(), QString(meaning).toHtmlEscaped());
    auto* text = new QTextBrowser;
    text->setAccessibleName(title);
    text->setHtml(html);
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(text);
    dialog->resize(620, 520);
    dialog->show();
}

} // namespace

void fillHelpMenu(QMenu* menu) {
    QWidget* window = menu->parentWidget()->window();
    menu->addAction(QMenu::tr("&Glossary"), Qt::Key_F1, window,
                    [window] { showTerms(window, QMenu::tr("Glossary"), glossary::terms); });
    menu->addAction(QMenu::tr("&Keys"), window, [window] { showTerms(window, QMenu::tr("Keys"), keys); });
    menu->addAction(QMenu::tr("&About Banditlab"), window, [window] {
        QMessageBox::about(
            window, QMenu::tr("About Banditlab"),
            QMenu::tr("<h3>Banditlab %1</h3><p>A workbench for Thompson sampling and Bayesian A/B testing.</p>"
                      "<p>Free software under the GNU General Public License, version 3, with no warranty.</p>")
                .arg(QApplication::applicationVersion()));
    });
}

} // namespace banditlab
