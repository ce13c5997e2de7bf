#include <cstdint>

#include "tests/fuzz/readers.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    banditlab::feed(qEnvironmentVariable("READER"), QByteArray(bytes, static_cast<qsizetype>(size)));
    return 0;
}
