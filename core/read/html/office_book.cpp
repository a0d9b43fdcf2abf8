#include "core/read/html/office_book.h"

#include "core/base/text.h"
#include "core/read/html/fragment.h"
#include "core/read/html/tags.h"

#include <QRegularExpression>
#include <QUrl>

namespace cupel {
namespace {

/// With its entities resolved. It has no tags.
QString textOfMarkup(std::string_view markup)
{
    const Result<HtmlFragment> fragment = HtmlFragment::parse(markup);
    if (!fragment)
        return {};
    const auto nodes = childrenOf(*childrenOf(fragment->root()).back());
    return nodes.empty() || nodes.front()->type != GUMBO_NODE_TEXT ? QString() : nodes.front()->v.text.text;
}

} // namespace

OfficeBook officeBookIn(std::string_view xml)
{
    static const QRegularExpression address(R"(href\s*=\s*["']?([^"'>]*))", QRegularExpression::CaseInsensitiveOption);
    OfficeBook book;
    bool isInSheet = false;
    for (size_t start = 0; (start = xml.find('<')) != std::string_view::npos;) {
        xml.remove_prefix(start);
        const std::string_view source = xml;
        const WrittenTag tag = takeTag(xml);
        const std::string name = tag.name.substr(tag.name.find(':') + 1);
        if (name == "excelworksheet") {
            isInSheet = !tag.isEnd;
            book.sheets.resize(book.sheets.size() + (isInSheet ? 1 : 0));
        } else if (name == "date1904") {
            book.countsFrom1904 = true;
        } else if (isInSheet && !tag.isEnd && name == "name" && book.sheets.back().name.isEmpty()) {
            book.sheets.back().name = textOfMarkup(xml.substr(0, xml.find('<'))).simplified();
        } else if (isInSheet && !tag.isEnd && name == "worksheetsource") {
            const QString path = address.match(toQString(source.substr(0, source.size() - xml.size()))).captured(1);
            book.sheets.back().file = QUrl::fromPercentEncoding(path.toUtf8()).replace('\\', '/').section('/', -1);
        }
    }
    return book;
}

} // namespace cupel
