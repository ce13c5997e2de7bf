#pragma once

#include <memory>

#include "core/service/store.h"

// These throw InputError for what no retry would cure, and StoreDown for the rest.
namespace banditlab {

/// Makes the file if there is none.
std::unique_ptr<Store> openSqlite(const std::string& path);

enum class Durability { Required, Waived };

/// redis://[[user]:password@]host[:port][/database]. It refuses a Redis that could lose what it has
/// acknowledged.
std::unique_ptr<Store> openRedis(const std::string& url, Durability durability = Durability::Required);

} // namespace banditlab
