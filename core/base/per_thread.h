#pragma once

#include <QThreadStorage>

namespace cupel {

/// The calling thread's own result of `make`, one for each lambda. It takes the place of `thread_local`, whose memory
/// MinGW frees before it runs the destructor.
template <class Make>
auto& perThread(const Make& make)
{
    using Object = decltype(make());
    // Never destroyed, because threads may outlast the statics.
    static auto* const storage = new QThreadStorage<Object*>;
    Object*& own = storage->localData();
    if (!own)
        own = new Object(make());
    return *own;
}

} // namespace cupel
