#include "ui/document/project_editor.h"

#include <algorithm>

#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/base/overloaded.h"
#include "core/base/require.h"
#include "core/report/descriptions.h"
#include "core/sim/edits.h"
#include "core/sim/validation.h"

namespace banditlab {
namespace {

bool hasBranch(const Project& project, const std::string& name) {
    return std::ranges::find(project.branches, name, &Branch::name) != project.branches.end();
}

std::string unusedBranchName(const Project& project, const std::string& stem, std::size_t number) {
    while (hasBranch(project, stem + " " + std::to_string(number))) ++number;
    return stem + " " + std::to_string(number);
}

bool isSetting(const Change& change) {
    return std::visit(
        Overloaded{[]<class Setting>(const Set<Setting>&) { return true; }, [](const auto&) { return false; }},
        change);
}

Project withBranch(Project project, const std::string& name, Scenario scenario) {
    project.branches.push_back({hasBranch(project, name) ? unusedBranchName(project, name + " –", 2) : name,
                                std::make_shared<const Scenario>(std::move(scenario))});
    project.active = project.branches.size() - 1;
    project.compared.reset();
    return project;
}

} // namespace

ProjectEditor::ProjectEditor(Document& document, Playback& playback)
    : document_(document), playback_(playback) {}

template <class Make>
bool ProjectEditor::attempt(const QString& name, Make make) {
    try {
        document_.edit(name, make(), drag_ ? drag_->gesture : 0);
        return true;
    } catch (const InputError& fault) {
        emit refused(tr("Nothing was changed: %1.").arg(fault.cause()).replace("?.", "?"));
        return false;
    }
}

bool ProjectEditor::hides(const Change& change) const {
    return hideTrueRates_ && revealsRates(change);
}

QString ProjectEditor::nameOf(const Change& change) const {
    return hides(change) ? tr("Hidden change") : QString::fromStdString(describe(change));
}

bool ProjectEditor::hasEnded() const {
    const auto& shown = playback_.snapshot();
    return shown && shown->run->finished && shown->run->now.users() == playback_.position();
}

bool ProjectEditor::editsAfterEnd() const {
    return drag_ ? drag_->afterEnd : hasEnded();
}

UserCount ProjectEditor::timeOf(const Change& change) const {
    const UserCount now = drag_ ? drag_->at : playback_.position();
    return editsAfterEnd() ? lastSetBefore(scenario(), change, now) : now;
}

bool ProjectEditor::change(const Change& change) {
    const bool afterEnd = editsAfterEnd();
    const UserCount at = timeOf(change);
    if (!attempt(nameOf(change), [&] { return withChange(scenario(), at, change); })) return false;
    if (afterEnd) {
        const QString from = at == 0
                                 ? tr("the start")
                                 : tr("user %1").arg(QString::fromStdString(grouped(static_cast<double>(at))));
        emit noted(tr("The run had ended, so it has been replayed with this change from %1.").arg(from));
    } else if (isSetting(change)) {
        pointOutLaterEvents(tr("This holds only until %1."), [kind = change.index()](const Event& event) {
            return event.change.index() == kind;
        });
    }
    return true;
}

void ProjectEditor::beginDrag() {
    drag_ = Drag{.gesture = document_.newGesture(), .at = playback_.position(), .afterEnd = hasEnded()};
}

void ProjectEditor::endDrag() {
    drag_.reset();
}

bool ProjectEditor::schedule(const Event& event) {
    return attempt(tr("Schedule “%1”").arg(nameOf(event.change)),
                   [&] { return withChange(scenario(), event.at, event.change); });
}

bool ProjectEditor::replaceEvent(std::size_t index, const Event& event) {
    const bool moved = scenario().events[index].change == event.change;
    return attempt((moved ? tr("Move “%1”") : tr("Edit “%1”")).arg(nameOf(event.change)),
                   [&] { return withEventReplaced(scenario(), index, event); });
}

bool ProjectEditor::deleteEvent(std::size_t index) {
    return attempt(tr("Delete “%1”").arg(nameOf(scenario().events[index].change)),
                   [&] { return withoutEvent(scenario(), index); });
}

bool ProjectEditor::deleteAllEvents() {
    return attempt(tr("Delete all events"),
                   [&] { return withoutEvents(scenario(), [](const Event&) { return true; }); });
}

bool ProjectEditor::editVariant(const std::string& name, const AddSimulatedVariant& start) {
    return attempt(tr("Edit %1").arg(QString::fromStdString(name)),
                   [&] { return withVariant(scenario(), name, start); });
}

bool ProjectEditor::editEveryBranch(const QString& name, const std::function<void(Scenario&)>& edit) {
    return editProject(name, [&](Project& project) {
        for (Branch& branch : project.branches) {
            Scenario edited = *branch.scenario;
            edit(edited);
            branch.scenario = std::make_shared<const Scenario>(validated(std::move(edited)));
        }
    });
}

bool ProjectEditor::changeStart(std::size_t branch, const Change& change) {
    return editProject(nameOf(change), [&](Project& project) {
        project.branches[branch].scenario =
            std::make_shared<const Scenario>(withChange(*project.branches[branch].scenario, 0, change));
    });
}

bool ProjectEditor::setSeed(std::uint64_t seed) {
    return editEveryBranch(tr("Random seed %1").arg(seed), [seed](Scenario& edited) {
        edited.seed = seed;
        edited.run = 0;
    });
}

bool ProjectEditor::setUsers(UserCount users) {
    return editEveryBranch(tr("Length of the run"), [users](Scenario& edited) { edited.users = users; });
}

void ProjectEditor::branch() {
    Project project = document_.project();
    project.branches.push_back({unusedBranchName(project, "Branch", project.branches.size() + 1),
                                project.branches[project.active].scenario});
    project.compared = project.active;
    project.active = project.branches.size() - 1;
    document_.edit(tr("New branch"), std::move(project));
    pointOutLaterEvents(tr("This branch keeps the events still to come: %1."),
                        [](const Event&) { return true; });
}

void ProjectEditor::pointOutLaterEvents(const QString& sentence,
                                        const std::function<bool(const Event&)>& matters) {
    constexpr qsizetype mostListed = 4;
    const auto isLater = [this, matters, now = playback_.position()](const Event& event) {
        return event.at > now && !hides(event.change) && matters(event);
    };
    QStringList names;
    for (const Event& event : scenario().events) {
        if (!isLater(event)) continue;
        if (names.size() == mostListed) {
            names << tr("and more");
            break;
        }
        names << tr("“%1” at user %2")
                     .arg(nameOf(event.change), QString::fromStdString(grouped(static_cast<double>(event.at))));
    }
    if (names.empty()) return;
    emit offered(sentence.arg(names.join(", ")), names.size() > 1 ? tr("Delete them") : tr("Delete it"),
                 [this, isLater] {
                     attempt(tr("Delete the later events"), [&] { return withoutEvents(scenario(), isLater); });
                 });
}

void ProjectEditor::activate(std::size_t branch) {
    Project project = document_.project();
    if (project.compared == branch) project.compared = project.active;
    project.active = branch;
    const QString name = tr("Switch to %1").arg(QString::fromStdString(project.branches[branch].name));
    document_.edit(name, std::move(project));
}

void ProjectEditor::compareWith(std::optional<std::size_t> branch) {
    Project project = document_.project();
    project.compared = branch;
    const QString name = branch
                             ? tr("Compare with %1").arg(QString::fromStdString(project.branches[*branch].name))
                             : tr("Stop comparing");
    document_.edit(name, std::move(project));
}

bool ProjectEditor::renameBranch(const std::string& name) {
    return attempt(tr("Rename branch"), [&] {
        Project project = document_.project();
        requireName("", name);
        if (name != project.branches[project.active].name && hasBranch(project, name))
            throw InputError("", "another branch has that name");
        project.branches[project.active].name = name;
        return project;
    });
}

void ProjectEditor::deleteBranch() {
    Project project = document_.project();
    if (project.branches.size() < 2) return;
    const QString name = tr("Delete %1").arg(QString::fromStdString(project.branches[project.active].name));
    project.comparison.forgetBranch(project.active);
    project.branches.erase(project.branches.begin() + static_cast<std::ptrdiff_t>(project.active));
    const std::size_t next = project.compared.value_or(0);
    project.compared.reset();
    project.active = next > project.active ? next - 1 : next;
    document_.edit(name, std::move(project));
}

void ProjectEditor::simulate(const std::string& name, Scenario scenario, UserCount position) {
    open(name, withBranch(document_.project(), name, std::move(scenario)), position);
}

void ProjectEditor::simulateAndCompare(const std::string& name, Scenario scenario) {
    Project project = withBranch(document_.project(), name, std::move(scenario));
    project.comparison.base = project.active;
    open(name, std::move(project), 0);
}

void ProjectEditor::open(const std::string& name, Project project, UserCount position) {
    playback_.pause();
    playback_.seek(0);
    document_.edit(tr("Open %1").arg(QString::fromStdString(name)), std::move(project));
    playback_.seek(position);
    setPage(Page::Simulate);
}

bool ProjectEditor::editProject(const QString& name, const std::function<void(Project&)>& edit) {
    return attempt(name, [&] {
        Project project = document_.project();
        edit(project);
        return project;
    });
}

bool ProjectEditor::editAnalysisInput(const QString& name, const std::function<void(AnalysisInput&)>& edit) {
    return editProject(name, [&](Project& project) {
        AnalysisInput input{*project.data, project.analysis};
        edit(input);
        project.data = std::make_shared<const Dataset>(std::move(input.data));
        project.analysis = input.options;
    });
}

bool ProjectEditor::editAnalysis(const QString& name, const std::function<void(AnalysisOptions&)>& edit) {
    return editProject(name, [&](Project& project) { edit(project.analysis); });
}

void ProjectEditor::setPage(Page page) {
    if (page == page_) return;
    page_ = page;
    emit pageChanged();
}

void ProjectEditor::setHideTrueRates(bool hide) {
    if (hide == hideTrueRates_) return;
    hideTrueRates_ = hide;
    emit hideTrueRatesChanged();
}

} // namespace banditlab
