#pragma once

#include <functional>

#include "core/analysis/analysis_input.h"
#include "ui/document/playback.h"

namespace banditlab {

/// What the user can do to the open project. Each action becomes one named undo step, or is refused with a
/// reason and changes nothing. Those that return bool say which.
class ProjectEditor : public QObject {
    Q_OBJECT

public:
    ProjectEditor(Document& document, Playback& playback);

    const Document& document() const { return document_; }
    const Scenario& scenario() const { return document_.scenario(); }
    Playback& playback() const { return playback_; }

    /// At the user number on screen. Once the run has ended nothing more can happen, so the change then
    /// replaces what was last set, and the run is replayed.
    bool change(const Change& change);
    /// The user at which `change` would make it happen.
    UserCount timeOf(const Change& change) const;
    /// Changes in between happen where the drag began, and make one undo step.
    void beginDrag();
    void endDrag();

    bool changeStart(std::size_t branch, const Change& change);
    bool schedule(const Event& event);
    bool replaceEvent(std::size_t index, const Event& event);
    bool deleteEvent(std::size_t index);
    bool deleteAllEvents();
    bool editVariant(const std::string& name, const AddSimulatedVariant& start);

    /// These two apply to every branch, so that all meet the same users.
    bool setSeed(std::uint64_t seed);
    bool setUsers(UserCount users);

    /// Copies the active branch, makes the copy active, and compares it with the original. It keeps the
    /// events still to come, so that the two differ only by what the user changes.
    void branch();
    void activate(std::size_t branch);
    void compareWith(std::optional<std::size_t> branch);
    bool renameBranch(const std::string& name);
    void deleteBranch();

    /// Opens the scenario as a new branch, at that user.
    void simulate(const std::string& name, Scenario scenario, UserCount position);
    /// Opens another experiment altogether, at its start, and makes it the one that Compare shows.
    void simulateAndCompare(const std::string& name, Scenario scenario);
    /// For what needs no checks of its own. The edit may throw InputError.
    bool editProject(const QString& name, const std::function<void(Project&)>& edit);

    bool editAnalysisInput(const QString& name, const std::function<void(AnalysisInput&)>& edit);
    bool editAnalysis(const QString& name, const std::function<void(AnalysisOptions&)>& edit);

    Page page() const { return page_; }
    void setPage(Page page);
    bool hidesTrueRates() const { return hideTrueRates_; }
    void setHideTrueRates(bool hide);
    bool hides(const Change& change) const;
    /// A few words that give nothing away while the true rates are hidden.
    QString nameOf(const Change& change) const;

signals:
    void refused(const QString& why);
    void noted(const QString& text);
    /// A note with one thing that the user may want to do about it.
    void offered(const QString& text, const QString& caption, const std::function<void()>& act);
    void hideTrueRatesChanged();
    void pageChanged();

private:
    template <class Make>
    bool attempt(const QString& name, Make make);
    bool editEveryBranch(const QString& name, const std::function<void(Scenario&)>& edit);

    void open(const std::string& name, Project project, UserCount position);
    /// Tells the user of those among the events still to come, and offers to delete them.
    void pointOutLaterEvents(const QString& sentence, const std::function<bool(const Event&)>& matters);

    bool hasEnded() const;
    /// A drag keeps the answer that held when it began.
    bool editsAfterEnd() const;

    struct Drag {
        int gesture;
        UserCount at;
        bool afterEnd;
    };

    Document& document_;
    Playback& playback_;
    std::optional<Drag> drag_;
    bool hideTrueRates_ = false;
    Page page_ = Page::Simulate;
};

} // namespace banditlab
