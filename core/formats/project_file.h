#pragma once

#include <string>
#include <string_view>

#include <QString>

#include "core/project/project.h"

// Projects and plain scenarios, as text and on disk.
namespace banditlab {

/// Reads a project or a plain scenario. Throws InputError.
SavedProject parseProject(std::string_view text);
std::string projectText(const SavedProject& saved);

/// By its ending: a project or a scenario, and not a table.
bool isProjectFile(const QString& path);
/// Throws InputError, naming the file.
SavedProject openProject(const QString& path);
/// Throws WriteError, and then leaves any existing file as it was.
void saveProject(const SavedProject& saved, const QString& path);
void saveScenario(const Scenario& scenario, const QString& path);

} // namespace banditlab
