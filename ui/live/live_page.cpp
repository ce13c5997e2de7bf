#include "ui/live/live_page.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/report/run_summary.h"
#include "core/report/run_table.h"
#include "core/service/results.h"
#include "core/view/sentences.h"
#include "ui/live/send_dialog.h"
#include "ui/panels/alert_strip.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/headline_view.h"
#include "ui/widgets/literal_text.h"
#include "ui/widgets/table_view.h"

namespace banditlab {

LivePage::LivePage(ProjectEditor& editor)
    : editor_(editor),
      address_(new QLineEdit(QSettings().value("server", "http://127.0.0.1:8750").toString())),
      token_(new QLineEdit),
      tests_(choiceBox(tr("Test"), {})),
      terms_(noteLabel()),
      snapshot_(new QPushButton(tr("Take a snapshot into Analyse"))),
      problem_(textLabel()),
      problemCard_(inCard({problem_}, "error")),
      headline_(new HeadlineView),
      body_(new QWidget),
      alerts_(new AlertStrip),
      charts_(new ChartBoard(
          2, 2, [this](std::size_t place, const ChartBoard::Zooms& zooms) { return chartAt(place, zooms); })),
      table_(new TableView) {
    problem_->setObjectName("problem");
    table_->setAccessibleName(tr("Live variants"));
    auto* body = new QVBoxLayout(body_);
    body->setContentsMargins(0, 0, 0, 0);
    body->setSpacing(8);
    body->addWidget(alerts_);
    body->addWidget(charts_, 1);
    body->addWidget(inCard({table_}));
    auto* column = new QVBoxLayout;
    column->setSpacing(8);
    column->addWidget(problemCard_);
    column->addWidget(headline_);
    column->addWidget(body_, 1);
    column->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(10);
    row->addWidget(makePanel());
    row->addLayout(column, 1);
    present(nullptr);
}

QWidget* LivePage::makePanel() {
    address_->setAccessibleName(tr("Address"));
    token_->setAccessibleName(tr("Admin token"));
    token_->setPlaceholderText(tr("Admin token, if it has one"));
    token_->setEchoMode(QLineEdit::Password);
    auto* connector = new QPushButton(tr("Connect"));
    auto* send = new QPushButton(tr("New test…"));
    connect(connector, &QPushButton::clicked, this, &LivePage::connectToServer);
    for (QLineEdit* field : {address_, token_})
        connect(field, &QLineEdit::returnPressed, connector, &QPushButton::click);
    connect(tests_, &QComboBox::textActivated, this, &LivePage::follow);
    connect(send, &QPushButton::clicked, this, &LivePage::askToSend);
    connect(snapshot_, &QPushButton::clicked, this, &LivePage::takeSnapshot);

    auto* panel = new QFrame;
    QVBoxLayout* column = sideColumn(panel);
    const auto addPart = [column](const QString& title, const QList<QWidget*>& widgets) {
        column->addWidget(headingLabel(title));
        for (QWidget* widget : widgets) column->addWidget(widget);
        column->addSpacing(12);
    };
    addPart(tr("Server"), {address_, token_, connector, noteLabel(tr("The token is never saved."))});
    addPart(tr("Watch"), {tests_, terms_, snapshot_});
    addPart(tr("Take it live"),
            {noteLabel(tr("Run the variants and the policy on the Simulate page on real users.")), send});
    column->addStretch();
    return panel;
}

std::optional<Chart> LivePage::chartAt(std::size_t place, const ChartBoard::Zooms& zooms) {
    if (!state_) return std::nullopt;
    const ChartOptions options{.timeZoom = zooms.time, .rateZoom = zooms.rate};
    return runChart(runCharts[place].kind, state_->run, nullptr, options, intervals_);
}

void LivePage::connectToServer() try {
    follower_.reset();
    tests_->clear();
    present(nullptr);
    follower_ = std::make_unique<TestFollower>(std::make_unique<ServerLink>(address_->text(), token_->text()));
    QSettings().setValue("server", follower_->link().address());
    headline_->present(tr("Connecting…"), {});
    connect(follower_.get(), &TestFollower::listed, this, &LivePage::list);
    connect(follower_.get(), &TestFollower::updated, this, &LivePage::present);
    connect(follower_.get(), &TestFollower::failed, this, [this](const QString& why) {
        showProblem(sentence(why) + (state_ ? tr(" These are the last figures that came. Trying again…")
                                            : tr(" Trying again…")));
    });
} catch (const InputError& fault) {
    showProblem(sentence(fault.what()));
}

void LivePage::showProblem(const QString& why) {
    problem_->setText(why);
    problemCard_->setVisible(!why.isEmpty());
}

void LivePage::list(const QStringList& tests) {
    QStringList shown;
    for (int i = 0; i < tests_->count(); ++i) shown << tests_->itemText(i);
    if (shown != tests) {
        tests_->clear();
        tests_->addItems(tests);
    }
    tests_->setCurrentIndex(tests_->findText(follower_->test()));
    tests_->setEnabled(!tests.empty());
    if (!follower_->test().isEmpty()) return;
    showProblem({});
    headline_->present(tr("Connected. The server has no tests yet."), tr("Press New test to start one."));
}

void LivePage::follow(const QString& test) {
    follower_->follow(test);
    present(nullptr);
    headline_->present(tr("Reading %1…").arg(test), {});
}

void LivePage::present(std::shared_ptr<const TestState> state) {
    state_ = std::move(state);
    showProblem({});
    body_->setVisible(state_ != nullptr);
    tests_->setEnabled(tests_->count() > 0);
    snapshot_->setEnabled(hasCounts());
    terms_->clear();
    if (!state_) {
        headline_->present(tr("Watch a test on real users."),
                           tr("Start banditlab-server, then press Connect."));
        return charts_->resetZoom();
    }
    const ExperimentSpec& experiment = state_->spec.experiment;
    terms_->setText(tr("%1 so far. %2. %3. Stop rule: %4. Attribution window: %5, with %6 waiting in it.")
                        .arg(qt(counted(static_cast<double>(state_->run.now.users()), "user")),
                             qt(describe(experiment.policy)), qt(describe(experiment.memory)),
                             qt(describe(experiment.stop)), qt(durationText(state_->spec.attributionMinutes)),
                             qt(counted(static_cast<double>(state_->allPendingConversions()), "conversion"))));
    headline_->present(testHeadline(*state_));
    alerts_->present(state_->run);
    table_->setTable(runTable({state_, &state_->run}));
    charts_->refresh();
}

void LivePage::askToSend() {
    auto* dialog = new SendDialog(TestSpec::rehearsedIn(editor_.scenario(), editor_.playback().position()),
                                  follower_ ? &follower_->link() : nullptr, window());
    connect(dialog, &SendDialog::sent, this, &LivePage::follow);
    dialog->open();
}

void LivePage::takeSnapshot() {
    Dataset snapshot = *counts();
    snapshot.notes = {
        "This is one look at a running test. If you look again and again, only its stop rule can name a "
        "winner.",
        countsAgainstBelief};
    editor_.editAnalysisInput(tr("Snapshot of %1").arg(qt(state_->spec.name)), [&](AnalysisInput& input) {
        input.replaceData(snapshot);
        input.options.prior = state_->spec.experiment.prior;
        // The server has checked the traffic against the odds that were really in force.
        input.options.anySplit = !checkOdds(state_->split).mismatch;
        if (!input.options.anySplit) {
            input.options.split = state_->split.expected;
            input.options.split.resize(snapshot.variants.size());
        }
    });
    editor_.setPage(Page::Analyse);
}

std::optional<Dataset> LivePage::counts() const {
    return hasCounts() ? std::optional(state_->data) : std::nullopt;
}

ResultPage::Reporter LivePage::reporter() const {
    if (!hasCounts()) return {};
    return [state = state_] { return testReport(state); };
}

} // namespace banditlab
