// Opening a store, and what can happen to it from outside.
#include "core/stores/stores.h"

#include <future>

#include <QTemporaryDir>

#include "core/stores/redis.h"
#include "tests/support/checks.h"

using namespace banditlab;

class StoresTest : public QObject {
    Q_OBJECT

private slots:
    void aRedisUrlIsReadStrictly() {
        using redis::Address;
        QCOMPARE(Address::parse("redis://localhost"), (Address{"localhost", 6379}));
        QCOMPARE(Address::parse("redis://me:p%2F@ss@127.0.0.1:7000/3"),
                 (Address{"127.0.0.1", 7000, "me", "p/@ss", 3}));
        QCOMPARE(Address::parse("redis://:secret@[::1]/"), (Address{"::1", 6379, "", "secret"}));
        for (const char* url :
             {"localhost:6379", "rediss://localhost", "redis://6379", "redis://127.1", "redis://0x7f.1",
              "redis://127.0.0.010", "redis://localhost:port", "redis://localhost:70000", "redis://localhost:",
              "redis://localhost?db=3", "redis://localhost/three", "redis://secret@localhost",
              "redis://me:12/34@localhost", "redis://me:12#34@localhost", "redis://localhost\n"})
            QVERIFY2(refusalOf([&] { Address::parse(url); }).starts_with("--redis: expected"), url);
    }

    void aDatabaseThatKeepsNothingIsRefused() {
        for (const char* path : {"", ":memory:", "file::memory:", "file:db?mode=memory"})
            CHECK_CONTAINS(refusalOf([&] { openSqlite(path); }), "must be the path of a file");
    }

    void nothingIsWrittenToAFileThatHasGone() {
        for (const char* name : {"db", "db-wal"}) {
            const QTemporaryDir folder;
            const std::unique_ptr<Store> store = openSqlite(folder.filePath("db").toStdString());
            QVERIFY(QFile::rename(folder.filePath(name), folder.filePath("elsewhere")));
            QVERIFY_THROWS_EXCEPTION(StoreDown, store->create("t", "{}", {}));
            QVERIFY_THROWS_EXCEPTION(StoreDown, store->maintain({}));
            QVERIFY(QFile::rename(folder.filePath("elsewhere"), folder.filePath(name)));
            QVERIFY(store->create("t", "{}", {}));
        }
    }

    void serversMayStartTogetherOnANewFile() {
        for (int round = 0; round < 5; ++round) {
            const QTemporaryDir folder;
            const std::string path = folder.filePath("db").toStdString();
            auto first = std::async(std::launch::async, openSqlite, path);
            const std::unique_ptr<Store> second = openSqlite(path);
            QVERIFY(first.get()->create("t", "{}", {}));
            QCOMPARE(second->names(), std::vector<std::string>{"t"});
        }
    }
};

QTEST_GUILESS_MAIN(StoresTest)
#include "stores_test.moc"
