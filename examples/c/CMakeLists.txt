cmake_minimum_required(VERSION 3.16)
project(run_model C)

find_package(tensorflow-lite 2 REQUIRED CONFIG)

add_executable(run_model main.c)
# Core loads the Flex library from its own folder, so there is no need to link that.
target_link_libraries(run_model tensorflow-lite::tensorflowlite_c)
