#include "core/read/workbook/xlsx_book.h"

#include "core/base/text.h"
#include "core/read/workbook/refusals.h"
#include "core/read/workbook/xlsb_book.h"
#include "core/read/workbook/xlsx_text.h"

#include <QDir>
#include <QUrl>

namespace cupel {
namespace {

using Part = ArchiveFile::Entry;

struct Relationship {
    /// The last step of its type's address, which strict and transitional files share: "worksheet".
    QString kind;
    /// Null if the package lacks it.
    const Part* target = nullptr;
};

/// By id.
using Relationships = std::map<QString, Relationship>;

QString attribute(const XmlAttributes& attributes, std::string_view name)
{
    return toQString(attributes.find(name).value_or(""));
}

/// With its last `/`; empty at the top of the package.
QString folderOf(const QString& path)
{
    return path.left(path.lastIndexOf('/') + 1);
}

/// Writers differ on escaping, and some leave the first `/` off an absolute target.
const Part* findTarget(const ArchiveFile& package, const QString& folder, QString target)
{
    target.replace('\\', '/');
    for (const QString& path : {target.startsWith('/') ? target : folder + target, target}) {
        const QString name = QDir::cleanPath(path).section('/', 0, -1, QString::SectionSkipEmpty);
        for (const QString& spelling : {name, QUrl::fromPercentEncoding(name.toUtf8())})
            if (const Part* part = package.find(spelling))
                return part;
    }
    return nullptr;
}

/// Those of the package itself when `path` is empty.
Result<Relationships> relationshipsOf(const ArchiveFile& package, const QString& path)
{
    Relationships relationships;
    const QString folder = folderOf(path);
    const Part* list = package.find(folder + "_rels/" + path.mid(folder.size()) + ".rels");
    if (list == nullptr)
        return relationships;
    CUPEL_TRY(visitElements(list->open, [&](std::string_view name, std::string_view, const XmlAttributes& attributes) {
        if (name == "Relationship")
            relationships[attribute(attributes, "Id")] = {attribute(attributes, "Type").section('/', -1),
                                                          findTarget(package, folder, attribute(attributes, "Target"))};
    }));
    return relationships;
}

const Part* partOfKind(const Relationships& relationships, const QString& kind, const Part* usual)
{
    for (const auto& [id, relationship] : relationships)
        if (relationship.kind == kind && relationship.target != nullptr)
            return relationship.target;
    return usual;
}

Result<const Part*> workbookPart(const ArchiveFile& package)
{
    CUPEL_ASSIGN(const Relationships relationships, relationshipsOf(package, {}));
    const Part* usual = package.find("xl/workbook.xml");
    const Part* part = partOfKind(relationships, "officeDocument", usual ? usual : package.find("xl/workbook.bin"));
    if (part == nullptr && (package.find("xl/_rels/workbook.xml.rels") || package.find("xl/_rels/workbook.bin.rels")))
        return damagedWorkbook(tr("its list of sheets is missing"));
    if (part == nullptr)
        return notAWorkbook(tr("some other Office document"));
    return part;
}

Status checkIsWorkbook(std::string_view root)
{
    if (root == "workbook")
        return {};
    return notAWorkbook(root == "document"       ? tr("a Word document")
                        : root == "presentation" ? tr("a PowerPoint presentation")
                                                 : tr("some other Office document"));
}

Status addSheet(const ArchiveFile& package, const QString& name, const QString& id, bool isHidden,
                const Relationships& relationships, XlsxBook& book)
{
    static const QStringList withoutData{"chartsheet", "dialogsheet", "xlMacrosheet", "xlIntlMacrosheet"};
    const auto found = relationships.find(id);
    // A module of macros is listed as a sheet with no id.
    if (found == relationships.end() ? id.isEmpty() : withoutData.contains(found->second.kind))
        return {};
    if (found == relationships.end() || found->second.target == nullptr)
        return damagedWorkbook(tr("the sheet %1 is missing").arg(inQuotes(name)));
    std::string unescaped = name.toStdString();
    unescapeXlsx(unescaped);
    CUPEL_ASSIGN(const Relationships own, relationshipsOf(package, found->second.target->name));
    const Part* comments = partOfKind(own, "comments", nullptr);
    const Part* drawing = partOfKind(own, "drawing", nullptr);
    book.sheets.push_back({toQString(unescaped), found->second.target->open, comments ? comments->open : nullptr,
                           drawing ? drawing->open : nullptr, isHidden});
    return {};
}

Status readWorkbookPart(const ArchiveFile& package, const Part& part, const Relationships& relationships,
                        XlsxBook& book)
{
    Status status;
    CUPEL_TRY(visitElements(part.open, [&](std::string_view name, std::string_view parent, const XmlAttributes& given) {
        if (!status)
            return;
        if (parent.empty())
            status = checkIsWorkbook(name);
        else if (name == "sheet" && parent == "sheets")
            status = addSheet(package, attribute(given, "name"), attribute(given, "id"),
                              given.find("state").value_or("visible") != "visible", relationships, book);
        else if (name == "workbookPr" && isTrue(given.find("date1904")))
            book.epoch = Epoch::From1904;
        else if (name == "calcPr")
            book.awaitsCalculation = isTrue(given.find("fullCalcOnLoad"));
    }));
    return status;
}

Status readStyles(const Part& part, XlsxBook& book)
{
    CellStyles& styles = book.styles;
    struct Ids {
        int format = 0;
        int font = 0;
    };
    std::vector<Ids> named;
    std::vector<Lettering> fonts;
    bool isInFonts = false;
    CUPEL_TRY(visitElements(part.open, [&](std::string_view name, std::string_view parent, const XmlAttributes& given) {
        const std::optional<int> id = parseCount(given.find("numFmtId"));
        if (name == "numFmt" && parent == "numFmts" && id) {
            styles.defineFormat(*id, given.find("formatCode").value_or(""));
        } else if (name == "dxf") {
            book.changesMeaning.push_back(false);
        } else if (name == "numFmt" && parent == "dxf") {
            if (addsWords(given.find("formatCode").value_or("")))
                book.changesMeaning.back() = true;
        } else if (name == "strike" && !isInFonts && !book.changesMeaning.empty()) {
            if (isTrue(given.find("val").value_or("1")))
                book.changesMeaning.back() = true;
        } else if (name == "font") {
            // Conditional formats have fonts too.
            isInFonts = parent == "fonts";
            fonts.resize(fonts.size() + (isInFonts ? 1 : 0));
        } else if (parent == "font" && isInFonts) {
            readFontProperty(name, given, fonts.back());
        } else if (name == "xf") {
            // Only what a cell's style leaves out comes from the named style that it is based on.
            const std::optional<int> base = parseCount(given.find("xfId"));
            const Ids inherited = base && *base < std::ssize(named) ? named[*base] : Ids();
            const Ids ids{id.value_or(inherited.format), parseCount(given.find("fontId")).value_or(inherited.font)};
            if (parent == "cellXfs") {
                styles.addStyle(ids.format, ids.font);
                book.fills.push_back(parseCount(given.find("fillId")).value_or(0));
            } else {
                named.push_back(ids);
            }
        }
    }));
    for (const Lettering font : fonts)
        styles.addFont(font);
    return {};
}

class SharedStrings : public XmlHandler {
public:
    explicit SharedStrings(SharedTexts& strings) : m_strings(strings) {}

    Status begin(std::string_view name, const XmlAttributes& attributes) override
    {
        m_string.begin(localName(name), attributes);
        return {};
    }

    Status end(std::string_view name) override
    {
        m_string.end(localName(name));
        if (localName(name) != "si")
            return {};
        m_strings.append(m_string.text(), m_string.runs());
        m_string.clear();
        return checkSharedTextBytes(m_strings.memory());
    }

    Status text(std::string_view piece) override { return m_string.add(piece); }

private:
    SharedTexts& m_strings;
    RichText m_string;
};

} // namespace

Result<XlsxBook> readXlsxBook(const ArchiveFile& package)
{
    CUPEL_ASSIGN(const Part* workbook, workbookPart(package));
    CUPEL_ASSIGN(const Relationships relationships, relationshipsOf(package, workbook->name));
    XlsxBook book;
    book.isBinary = workbook->name.endsWith(".bin", Qt::CaseInsensitive);
    const auto addListed = [&](const QString& name, const QString& id, bool isHidden) {
        return addSheet(package, name, id, isHidden, relationships, book);
    };
    CUPEL_TRY(book.isBinary ? readXlsbWorkbook(workbook->open, addListed, book)
                            : readWorkbookPart(package, *workbook, relationships, book));

    const auto partFor = [&](const QString& kind) {
        const QString usual = folderOf(workbook->name) + kind + (book.isBinary ? ".bin" : ".xml");
        return partOfKind(relationships, kind, package.find(usual));
    };
    if (const Part* part = partFor("styles"))
        CUPEL_TRY(book.isBinary ? readXlsbStyles(part->open, book) : readStyles(*part, book));
    if (const Part* part = partFor("sharedStrings")) {
        SharedStrings handler(book.sharedStrings);
        CUPEL_TRY(book.isBinary ? readXlsbStrings(part->open, book) : parsePart(part->open, handler));
    }
    return book;
}

} // namespace cupel
