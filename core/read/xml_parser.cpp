#include "core/read/xml_parser.h"

#include "core/base/text.h"
#include "core/read/limits.h"

#include <expat.h>

#include <memory>

namespace cupel {
namespace {

struct Parse {
    XML_Parser parser;
    XmlHandler& handler;
    Status outcome;
    int depth = 0;
    bool isStopped = false;

    QString place() const { return tr("line %1").arg(XML_GetCurrentLineNumber(parser)); }

    /// Expat may deliver a few more events after it is told to stop.
    template <class Event>
    static void deliver(void* data, const Event& event)
    {
        auto& parse = *static_cast<Parse*>(data);
        if (parse.isStopped)
            return;
        parse.outcome = event(parse);
        parse.isStopped = !parse.outcome || parse.handler.hasEnough();
        if (parse.isStopped)
            XML_StopParser(parse.parser, XML_FALSE);
    }
};

void onBegin(void* data, const char* name, const char** attributes)
{
    Parse::deliver(data, [&](Parse& parse) -> Status {
        if (++parse.depth > limits::depth)
            return fail(tr("The XML is nested more than %1 levels deep, which is the limit.").arg(limits::depth),
                        tr("Ask for a flatter export."), {}, parse.place());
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
    while (true) {
        CUPEL_ASSIGN(const QByteArray piece, bytes.next());
        const XML_Status status =
            XML_Parse(parser.get(), piece.constData(), static_cast<int>(piece.size()), piece.isEmpty());
        if (parse.isStopped)
            return parse.outcome;
        if (status != XML_STATUS_OK)
            return fail(tr("The XML is damaged (%1).").arg(XML_ErrorString(XML_GetErrorCode(parser.get()))),
                        tr("Ask the vendor to send it again."), {}, parse.place());
        if (piece.isEmpty())
            return {};
    }
}

} // namespace cupel
