// The functions that cross between C++ and JavaScript. module.d.ts describes each.
#pragma once

#include <cstddef>

extern "C" {

void host_serve();
void host_send(const char* body, std::size_t size);
void host_set_timer(unsigned id, unsigned milliseconds);
void host_watch_process(int id);
void host_close(int exit_status);
// The caller owns what this returns. It is null if the host has no such file.
std::byte* host_read_beside(const char* name, std::size_t* size);

void thence_receive(const char* bytes, std::size_t size);
void thence_client_gone();
void thence_timer(unsigned id);
}
