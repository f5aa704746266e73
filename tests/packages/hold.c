// Usage: hold FILE SHARING. Keeps a file open, as an editor does, until its own input ends.
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const DWORD access = GENERIC_READ | GENERIC_WRITE;
  if (CreateFileA(argv[1], access, atoi(argv[2]), 0, OPEN_EXISTING, 0, 0) == INVALID_HANDLE_VALUE)
    return 1;
  puts("held");
  fflush(stdout);
  getchar();
  return 0;
}
