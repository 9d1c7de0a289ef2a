# The SDL3 that tetra builds is packaged without the sources of these parts, and XTEST needs headers that nothing else does.
foreach(part TESTS TEST_LIBRARY EXAMPLES X11_XTEST)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
