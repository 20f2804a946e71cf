#pragma once

#include <cstddef>

namespace nimbers::detail {

/// Like operator new and delete, but each thread keeps up to 1 MiB of what it gives back for its next requests.
/// Otherwise the allocator returns that memory to the system after every product, and a quarter of the time of a
/// product of 2^16 bits goes on page faults.
void* borrow_memory(std::size_t bytes);
void give_back_memory(void* memory, std::size_t bytes) noexcept;

} // namespace nimbers::detail
