#pragma once

#include "core/read/byte_stream.h"

#include <memory>
#include <string_view>

struct evp_md_ctx_st;

namespace cupel {

class Sha256 {
public:
    Sha256();
    /// Goes on from where the other has got to.
    Sha256(const Sha256& other);
    Sha256& operator=(Sha256 other);

    void add(std::string_view bytes);
    /// In hexadecimal; empty if OpenSSL has no SHA-256. Nothing may be added afterwards.
    QString finish();
    /// The same, but more may be added.
    QString soFar() const { return Sha256(*this).finish(); }

    static QString of(const QByteArray& bytes);
    static Result<QString> of(const StreamOpener& open);

private:
    std::shared_ptr<evp_md_ctx_st> m_context;
    bool m_isSound;
};

} // namespace cupel
