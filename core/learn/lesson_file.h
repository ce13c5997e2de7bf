#pragma once

#include <QStringList>

#include "core/learn/lesson.h"

// The lesson format, as docs/lessons.md describes it.
namespace banditlab {

/// Throws InputError with the path of the first fault.
Lesson parseLesson(std::string_view text);
/// Throws InputError, naming the file.
Lesson openLesson(const QString& path);
bool isLessonFile(const QString& path);

/// In the order in which they are taught.
QStringList builtInLessons();

} // namespace banditlab
