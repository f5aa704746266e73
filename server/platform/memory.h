// Returns freed memory to the system. glibc keeps it, so a server that once held a book would never
// shrink.
#pragma once

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace thence {

inline void return_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace thence
