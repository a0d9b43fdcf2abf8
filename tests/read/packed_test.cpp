#include "core/read/packed/members.h"
#include "core/read/packed/unpacked.h"
#include "tests/read/workbook_fixtures.h"

#include <archive.h>
#include <archive_entry.h>
#include <snappy.h>

#include <bit>
#include <clocale>

using namespace cupel;
using namespace cupel::test;

namespace {

QByteArray written(const QByteArray& content, const char* filter, const char* format = "raw")
{
    QByteArray bytes(content.size() + 65'536, '\0');
    size_t size = 0;
    archive* writer = archive_write_new();
    if (filter != nullptr)
        archive_write_add_filter_by_name(writer, filter);
    archive_write_set_format_by_name(writer, format);
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open_memory(writer, bytes.data(), bytes.size(), &size);
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, "./a.csv");
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, content.size());
    archive_write_header(writer, entry);
    archive_write_data(writer, content.constData(), content.size());
    archive_entry_free(entry);
    archive_write_free(writer);
    return bytes.left(static_cast<qsizetype>(size));
}

QByteArray table(int rows)
{
    QByteArray text;
    for (int64_t row = 0; row < rows; ++row)
        text += QByteArray::number(row) + ',' + QByteArray::number(row * row % 977) + '\n';
    return text;
}

QByteArray rawSnappy(const QByteArray& content)
{
    std::string block;
    snappy::Compress(content.constData(), content.size(), &block);
    return QByteArray::fromStdString(block);
}

QByteArray bigEndianSize(const QByteArray& bytes)
{
    return packedFields(qbswap(static_cast<uint32_t>(bytes.size())));
}

Result<QByteArray> unpack(const QByteArray& bytes, const QString& compression = {})
{
    CUPEL_ASSIGN(const StreamOpener open, unpacked(openerOf(bytes), compression));
    return readWhole(open);
}

/// "name=content" for each member, or "name=error".
QString membersOf(const QByteArray& bytes)
{
    const Result<std::vector<Member>> members = archiveMembers(must(unpacked(openerOf(bytes), {})));
    if (!members)
        return errorOf(members);
    QStringList parts;
    for (const Member& member : *members) {
        const Result<QByteArray> content = readWhole(member.open);
        parts << member.name + '=' + (content ? QString(*content) : errorOf(content));
    }
    return parts.join(' ');
}

void addFilters()
{
    QTest::addColumn<QByteArray>("filter");
    for (const char* filter : {"gzip", "bzip2", "xz", "lz4", "zstd"})
        QTest::newRow(filter) << QByteArray(filter);
}

} // namespace

class PackedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void joinsConcatenatedMembers_data() { addFilters(); }
    void joinsConcatenatedMembers()
    {
        QFETCH(QByteArray, filter);
        const QByteArray text = table(110'000);
        const QByteArray padding(filter == "zstd" ? 0 : 8, '\0');
        QVERIFY(must(unpack(written(text, filter) + written("end", filter) + padding)) == text + "end");
        // libarchive's lz4 writer crashes when it is given nothing.
        if (filter != "lz4")
            QCOMPARE(must(unpack(written({}, filter))), "");
    }

    void refusesWhatIsCutShort_data() { addFilters(); }
    void refusesWhatIsCutShort()
    {
        QFETCH(QByteArray, filter);
        const QByteArray member = written(table(50), filter);
        for (qsizetype size = 10; size < member.size() * 2; ++size)
            QVERIFY2(unpack((member + member).left(size)).has_value() == (size == member.size()),
                     QByteArray::number(size));
    }

    void neverGivesOtherBytes_data() { addFilters(); }
    void neverGivesOtherBytes()
    {
        QFETCH(QByteArray, filter);
        const QByteArray members = written(table(50), filter).repeated(2);
        for (qsizetype place = 10; place < members.size(); ++place) {
            QByteArray damaged = members;
            damaged[place] = static_cast<char>(damaged[place] ^ 4);
            const Result<QByteArray> plain = unpack(damaged);
            // libarchive writes zstd with no checksum.
            QVERIFY2(!plain || *plain == table(50).repeated(2) || filter == "zstd", QByteArray::number(place));
        }
    }

    void refusesABomb()
    {
        VERIFY_CONTAINS(errorOf(unpack(written(QByteArray(1 << 20, 'a'), "zstd").repeated(100))), "times its size");
    }

    void leavesOtherBytesAlone()
    {
        QCOMPARE(must(unpack("BZh1,x\n")), "BZh1,x\n");
        VERIFY_CONTAINS(errorOf(unpack("a", "rar")), "not a kind of compression");
    }

    void readsDeflateByOption()
    {
        const QByteArray wrapped = qCompress(table(99)).mid(4);
        QCOMPARE(must(unpack(wrapped, "deflate")), table(99));
        QCOMPARE(must(unpack(wrapped.mid(2).chopped(4), "deflate")), table(99));
        VERIFY_CONTAINS(errorOf(unpack(wrapped.chopped(1), "deflate")), "cut short");
    }

    void readsSnappyByOption()
    {
        const QByteArray block = rawSnappy(table(99));
        const QByteArray hadoop = bigEndianSize(table(99).repeated(2)) + (bigEndianSize(block) + block).repeated(2);
        QCOMPARE(must(unpack(block, "snappy")), table(99));
        QCOMPARE(must(unpack(hadoop + hadoop, "snappy")), table(99).repeated(4));
        QVERIFY(!unpack(block.chopped(1), "snappy"));
        QVERIFY(!unpack(hadoop.chopped(block.size() + 4), "snappy"));
    }

    void checksSnappyFrames()
    {
        // The CRC-32C of "123456789" is e3069283.
        const QByteArray checksum = packedFields(std::rotr(0xe3069283U, 15) + 0xa282ead8U);
        const QByteArray block = rawSnappy("123456789");
        QByteArray frames = words(0x6ff, 0) + "sNaPpY" + words(13 << 8 | 1, 0) + checksum + "123456789" +
                            words(0xfe, 0) + words((block.size() + 4) << 8, 0) + checksum + block;
        QCOMPARE(must(unpack(frames)), "123456789123456789");
        VERIFY_CONTAINS(errorOf(unpack(frames.replace("5", "6"))), "checksum");
    }

    void listsOnlyTheFilesThatWereMeant()
    {
        QCOMPARE(membersOf(zipOf({{"in/", ""},
                                  {"in\\a.csv", "1"},
                                  {"__MACOSX/in/._a.csv", "x"},
                                  {"in/.DS_Store", "x"},
                                  {"Thumbs.db", "x"},
                                  {"b.csv", "2"}})),
                 "in/a.csv=1 b.csv=2");
        QCOMPARE(membersOf(written("1", "gzip", "ustar")), "a.csv=1");
        VERIFY_CONTAINS(membersOf(zipOf({{"in/", ""}})), "no files");
    }

    void streamsALargeMemberAgainAndAgain()
    {
        const QByteArray text = table(300'000);
        const Member member = must(archiveMembers(openerOf(zipOf({{"a", "1"}, {"b", text}})))).back();
        QVERIFY(must(readWhole(member.open)) == text);
        QVERIFY(must(readWhole(member.open)) == text);
    }

    void namesDoNotDependOnTheLocale()
    {
        const std::string before = std::setlocale(LC_ALL, nullptr);
        std::setlocale(LC_ALL, "C");
        const QString found = membersOf(zipOf({{"土.csv", "1", ZipEntry::utf8Name}, {"é", "2"}, {"\x81", "3"}}));
        std::setlocale(LC_ALL, before.c_str());
        QCOMPARE(found, "土.csv=1 é=2 ü=3");
    }

    void aBadMemberSpoilsNoOther()
    {
        const QString found =
            membersOf(zipOf({{"a", "0123456789abcdef", ZipEntry::encrypted}, {"b", "right"}, {"c", "3"}})
                          .replace("right", "wrong"));
        QVERIFY(found.contains("a=The file is protected by a password"));
        QVERIFY(found.contains("b=The compressed data cannot be read"));
        QVERIFY(found.contains("c=3"));
    }

    void anArchiveCutBetweenMembersIsRefused()
    {
        const QByteArray zip = zipOf({{"a", "1"}, {"b", "2"}});
        VERIFY_CONTAINS(membersOf(zip.left(zip.lastIndexOf("PK\3\4"))), "cut short");
        VERIFY_CONTAINS(membersOf(written("1", nullptr, "ustar").left(1024)), "cut short");
    }

    void workbooksAndTextHaveNoMembers()
    {
        QCOMPARE(membersOf(contentsOf(dataPath("workbooks/values.xlsx"))), "");
        QCOMPARE(membersOf(contentsOf(dataPath("workbooks/values.ods"))), "");
        const StreamOpener endless = []() -> Result<ByteStream> { return ByteStream([] { return table(999); }); };
        QVERIFY(must(archiveMembers(endless)).empty());
    }
};

QTEST_GUILESS_MAIN(PackedTest)
#include "packed_test.moc"
