#include "core/store/synced_folders.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

class SyncedFoldersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aServiceIsKnownByItsFolder()
    {
        const Sandbox box;
        const auto warningIn = [&](const QString& folder) {
            QDir().mkpath(box.path(folder));
            return warningAboutFolder(box.write(folder + "/a.cupel", "x"));
        };
        VERIFY_CONTAINS(warningIn("OneDrive - River Trust/data"), "in a folder of OneDrive");
        QCOMPARE(warningIn("Dropboxes"), "");
        QCOMPARE(warningIn("Team/data"), "");
        QDir().mkpath(box.path("Team/.dropbox.cache"));
        VERIFY_CONTAINS(warningIn("Team/data"), "in a folder of Dropbox");
        qputenv("OneDriveCommercial", QFileInfo(box.path(".")).canonicalFilePath().toUtf8() + "/Trust");
        VERIFY_CONTAINS(warningIn("Trust"), "in a folder of OneDrive");
    }
};

QTEST_GUILESS_MAIN(SyncedFoldersTest)
#include "synced_folders_test.moc"
