test(
  'layering',
  python,
  args: pytest_args + [meson.current_source_dir()],
  env: {'PACBATTLE_BUILD': meson.project_build_root()},
  depends: programs + python_native_lib, # and so every layer's library
  suite: 'layering',
  timeout: 120,
)
