#include "core/store/sha256.h"
#include "core/base/text.h"

#include <array>
#include <openssl/evp.h>

namespace cupel {

Sha256::Sha256()
    : m_context(EVP_MD_CTX_new(), EVP_MD_CTX_free),
      m_isSound(EVP_DigestInit_ex(m_context.get(), EVP_sha256(), nullptr) == 1)
{
}

Sha256::Sha256(const Sha256& other)
    : m_context(EVP_MD_CTX_new(), EVP_MD_CTX_free),
      m_isSound(other.m_isSound && EVP_MD_CTX_copy_ex(m_context.get(), other.m_context.get()) == 1)
{
}

Sha256& Sha256::operator=(Sha256 other)
{
    m_context = std::move(other.m_context);
    m_isSound = other.m_isSound;
    return *this;
}

void Sha256::add(std::string_view bytes)
{
    m_isSound = m_isSound && EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size()) == 1;
}

QString Sha256::finish()
{
    std::array<unsigned char, 32> digest{};
    if (!m_isSound || EVP_DigestFinal_ex(m_context.get(), digest.data(), nullptr) != 1)
        return {};
    return QByteArrayView(digest).toByteArray().toHex();
}

QString Sha256::of(const QByteArray& bytes)
{
    Sha256 hash;
    hash.add(bytesIn(bytes));
    return hash.finish();
}

Result<QString> Sha256::of(const StreamOpener& open)
{
    CUPEL_ASSIGN(ByteStream bytes, open());
    for (Sha256 hash;;) {
        CUPEL_ASSIGN(const QByteArray piece, bytes.next());
        if (piece.isEmpty())
            return hash.finish();
        hash.add(bytesIn(piece));
    }
}

} // namespace cupel
