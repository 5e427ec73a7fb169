// Catch2 v2 needs one unit that defines main; v3 brings its own.
#define CATCH_CONFIG_MAIN
#include "support/catch.hpp"
