#include "cli/run.h"

int main(int argc, char** argv) { return thence::run_command_line(argc, argv); }
