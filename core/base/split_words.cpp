#include "core/base/split_words.h"

#include <QStringList>

namespace banditlab {

std::vector<std::string> wordsOf(std::string_view name) {
    QString spaced;
    QChar previous;
    for (const QChar c :
         QString::fromUtf8(name.data(), std::ssize(name)).normalized(QString::NormalizationForm_KD)) {
        if (c.isMark()) continue;
        const bool newWord = (previous.isLower() && c.isUpper()) || previous.isDigit() != c.isDigit();
        if (newWord || !c.isLetterOrNumber()) spaced += ' ';
        if (c.isLetterOrNumber()) spaced += c.toLower();
        previous = c;
    }
    std::vector<std::string> words;
    for (const QString& word : spaced.split(' ', Qt::SkipEmptyParts)) words.push_back(word.toStdString());
    return words;
}

} // namespace banditlab
