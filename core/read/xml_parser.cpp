#include "core/read/xml_parser.h"

#include "core/base/text.h"
#include "core/read/limits.h"

#include <expat.h>

#include <memory>
#include <set>
#include <string>

namespace cupel {
namespace {

struct Parse {
    XML_Parser parser;
    XmlHandler& handler;
    Status outcome;
    int depth = 0;
    bool isStopped = false;
    /// Part of the DTD is in another file, so Expat lets entities pass that it has not seen declared.
    bool hasUnreadDtd = false;
    std::set<std::string, std::less<>> entities{"amp", "apos", "gt", "lt", "quot"};
    std::string markup;

    QString place() const { return tr("line %1").arg(XML_GetCurrentLineNumber(parser)); }

    /// Expat may deliver a few more events after it is told to stop.
    template <class Event>
    static void deliver(void* data, const Event& event)
    {
        auto& parse = *static_cast<Parse*>(data);
        if (parse.isStopped)
            return;
        parse.outcome = event(parse);
        if (!parse.outcome && parse.outcome.error().place.isEmpty() && parse.handler.wantsLines())
            parse.outcome.error().place = parse.place();
        parse.isStopped = !parse.outcome || parse.handler.hasEnough();
        if (parse.isStopped)
            XML_StopParser(parse.parser, XML_FALSE);
    }
};

Failure externalEntity(const Parse& parse, std::string_view name)
{
    return fail(tr("The XML takes %1 from outside the file, and Cupel reads no external entities.")
                    .arg(inQuotes(toQString(name))),
                tr("Ask the vendor for a file that holds all of its text."), {}, parse.place());
}

std::optional<std::string_view> unknownEntityIn(std::string_view markup, const Parse& parse)
{
    for (size_t at = 0; (at = markup.find('&', at)) != std::string_view::npos;) {
        ++at;
        const std::string_view name = markup.substr(at, markup.find(';', at) - at);
        if (!name.starts_with('#') && !parse.entities.contains(name))
            return name;
    }
    return std::nullopt;
}

/// In an attribute, Expat drops an undeclared entity and calls no handler. Only the tag as written shows it.
Status checkEntitiesOfTag(Parse& parse)
{
    parse.markup.clear();
    XML_SetDefaultHandlerExpand(parse.parser, [](void* data, const char* text, int size) {
        static_cast<Parse*>(data)->markup.append(text, size);
    });
    XML_DefaultCurrent(parse.parser);
    XML_SetDefaultHandlerExpand(parse.parser, nullptr);
    if (const std::optional<std::string_view> name = unknownEntityIn(parse.markup, parse))
        return externalEntity(parse, *name);
    return {};
}

void onEntityDeclared(void* data, const char* name, int isParameter, const char* value, int size, const char*,
                      const char*, const char*, const char*)
{
    auto& parse = *static_cast<Parse*>(data);
    if (isParameter == 0 && value != nullptr && !unknownEntityIn({value, static_cast<size_t>(size)}, parse))
        parse.entities.insert(name);
}

/// Without these handlers, Expat reads an entity that it cannot expand as no text at all.
void refuseExternalEntities(XML_Parser parser)
{
    XML_SetEntityDeclHandler(parser, onEntityDeclared);
    XML_SetNotStandaloneHandler(parser, [](void* data) -> int {
        static_cast<Parse*>(data)->hasUnreadDtd = true;
        return XML_STATUS_OK;
    });
    XML_SetSkippedEntityHandler(parser, [](void* data, const char* name, int) {
        Parse::deliver(data, [&](Parse& parse) -> Status { return externalEntity(parse, name); });
    });
    XML_SetExternalEntityRefHandler(
        parser, [](XML_Parser from, const char*, const char*, const char* address, const char*) -> int {
            Parse::deliver(XML_GetUserData(from),
                           [&](Parse& parse) -> Status { return externalEntity(parse, address); });
            return XML_STATUS_ERROR;
        });
}

Failure damaged(const Parse& parse)
{
    const XML_Error code = XML_GetErrorCode(parse.parser);
    if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
        return fail(tr("The XML's entities expand to over 100 times its size, which is the limit."),
                    tr("Ask the vendor for a file without entities."), {}, parse.place());
    QString cause = XML_ErrorString(code);
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN)
        cause = tr("it ends before its tags are closed");
    else if (code == XML_ERROR_INVALID_TOKEN)
        cause = tr("a character is not allowed here, such as a bare < or & in a value");
    return fail(tr("The XML is damaged (%1).").arg(cause), tr("Ask the vendor to send it again."), {}, parse.place());
}

void onBegin(void* data, const char* name, const char** attributes)
{
    Parse::deliver(data, [&](Parse& parse) -> Status {
        if (++parse.depth > limits::depth)
            return fail(tr("The XML is nested more than %1 levels deep, which is the limit.").arg(limits::depth),
                        tr("Ask for a flatter export."), {}, parse.place());
        if (parse.hasUnreadDtd && *attributes != nullptr)
            CUPEL_TRY(checkEntitiesOfTag(parse));
        return parse.handler.begin(name, {attributes});
    });
}

void onEnd(void* data, const char* name)
{
    Parse::deliver(data, [&](Parse& parse) {
        --parse.depth;
        return parse.handler.end(name);
    });
}

void onText(void* data, const char* text, int size)
{
    Parse::deliver(data, [&](Parse& parse) { return parse.handler.text({text, static_cast<size_t>(size)}); });
}

} // namespace

std::string_view localName(std::string_view name)
{
    return name.substr(name.find(':') + 1);
}

std::optional<std::string_view> XmlAttributes::find(std::string_view name) const
{
    for (const char** pair = pairs; *pair != nullptr; pair += 2)
        if (localName(pair[0]) == name)
            return pair[1];
    return std::nullopt;
}

Status parseXml(ByteStream& bytes, XmlHandler& handler, const char* encoding)
{
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(encoding),
                                                                              XML_ParserFree);
    Parse parse{parser.get(), handler};
    XML_SetUserData(parser.get(), &parse);
    XML_SetElementHandler(parser.get(), onBegin, onEnd);
    XML_SetCharacterDataHandler(parser.get(), onText);
    refuseExternalEntities(parser.get());
    while (true) {
        CUPEL_ASSIGN(const QByteArray piece, bytes.next());
        const XML_Status status =
            XML_Parse(parser.get(), piece.constData(), static_cast<int>(piece.size()), piece.isEmpty());
        if (parse.isStopped)
            return parse.outcome;
        if (status != XML_STATUS_OK)
            return damaged(parse);
        if (piece.isEmpty())
            return {};
    }
}

} // namespace cupel
