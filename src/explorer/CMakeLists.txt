# The page's script is bundled with its graph library, which npm fetches into the build folder.
find_program(TREFOIL_NPM npm REQUIRED)
set(manifests ${PROJECT_SOURCE_DIR}/package.json ${PROJECT_SOURCE_DIR}/package-lock.json)
set(packages ${CMAKE_CURRENT_BINARY_DIR}/node_modules)
add_custom_command(OUTPUT notice.txt
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${TREFOIL_NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E cat ${packages}/@dagrejs/dagre/LICENSE > notice.txt
  DEPENDS ${manifests}
  COMMENT "Fetching the explorer's graph library"
  VERBATIM)

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/*)
set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
add_custom_command(OUTPUT main.js styles.css page.html
  COMMAND ${packages}/.bin/esbuild ${web}/main.js ${web}/styles.css --bundle --minify --log-level=warning
          --alias:@dagrejs/dagre=./node_modules/@dagrejs/dagre/dist/dagre.esm.js --outdir=.
  COMMAND ${CMAKE_COMMAND} -E copy ${web}/page.html .
  DEPENDS notice.txt ${web_sources}
  COMMENT "Bundling the explorer's page"
  VERBATIM)

add_library(trefoil_page_assets STATIC page/assets.S)
target_include_directories(trefoil_page_assets PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(page/assets.S PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/main.js)

trefoil_library(explorer
  SOURCES explorer.cpp
          record/assembly.cpp record/choice.cpp record/diff.cpp record/disassembly.cpp record/ir_text.cpp
          record/listing.cpp record/machine_steps.cpp record/macro_use.cpp record/origin_lines.cpp record/remarks.cpp
          record/source_map.cpp record/subject.cpp record/timeline.cpp
          terminal/one_function.cpp terminal/passes.cpp
          page/exploration.cpp page/page.cpp page/source_listing.cpp
  DEPENDS driver page_assets
  LLVM DebugInfoDWARF MCDisassembler X86Disassembler
  PRECOMPILED_IR)
