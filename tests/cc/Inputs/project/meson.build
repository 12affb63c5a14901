project('shape', 'c', default_options: ['warning_level=3', 'c_std=c11', 'b_lto=true'])
cc = meson.get_compiler('c')
message('features', cc.get_id(), cc.version(), cc.get_linker_id(), cc.sizeof('long'),
        cc.get_supported_arguments('-Wshadow', '-Wno-such-thing', '-fno-such-thing', '-mavx2'),
        cc.has_function('strlen'), cc.has_function('no_such_function'),
        cc.has_function_attribute('visibility:hidden'), cc.has_link_argument('-Wl,-z,now'))
executable('main', 'main.c', link_with: shared_library('shape', 'shape.c'), dependencies: dependency('threads'))
