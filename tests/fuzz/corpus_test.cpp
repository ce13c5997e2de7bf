// The fuzzer's starting points, and every input on which it has ever found a fault.
#include <QDirIterator>
#include <QTest>

#include "tests/fuzz/readers.h"

namespace banditlab {

class CorpusTest : public QObject {
    Q_OBJECT

private slots:
    void isTakenOrRefusedCleanly_data() {
        QTest::addColumn<QString>("path");
        for (QDirIterator files(TEST_DATA "../fuzz/corpus", QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            QTest::newRow(qPrintable(path.section('/', -2))) << path;
        }
    }

    void isTakenOrRefusedCleanly() {
        QFETCH(QString, path);
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY_THROWS_NO_EXCEPTION(feed(path.section('/', -2, -2), file.readAll()));
    }
};

} // namespace banditlab

QTEST_GUILESS_MAIN(banditlab::CorpusTest)
#include "corpus_test.moc"
