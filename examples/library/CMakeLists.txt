# cmake -B build -DCMAKE_PREFIX_PATH=WHERE_TREFOIL_IS && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(Embed LANGUAGES C)

find_package(Trefoil 0.1 REQUIRED)
add_executable(embed embed.c)
target_link_libraries(embed PRIVATE Trefoil::libtrefoil)
