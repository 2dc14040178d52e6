porch_dep = declare_dependency(sources: files('porch.c'), dependencies: web_dep)

unit_suites += {
  'web': [
    [porch_dep, store_dep, zlib],
    files(
      '../store/desk.c',
      'access_test.c',
      'api_test.c',
      'asking.c',
      'http_test.c',
      'websocket_test.c',
    ),
  ],
}
