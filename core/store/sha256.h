#pragma once

#include "core/read/byte_stream.h"

#include <memory>
#include <string_view>

struct evp_md_ctx_st;

namespace cupel {

class Sha256 {
public:
    Sha256();
    void add(std::string_view bytes);
    /// In hexadecimal; empty if OpenSSL has no SHA-256. Nothing may be added afterwards.
    QString finish();

    static QString of(const QByteArray& bytes);
    static Result<QString> of(const StreamOpener& open);

private:
    std::shared_ptr<evp_md_ctx_st> m_context;
    bool m_isSound;
};

} // namespace cupel
