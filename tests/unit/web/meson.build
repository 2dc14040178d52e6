unit_suites += {
  'web': [
    [web_dep, store_dep, zlib],
    files(
      '../store/desk.c',
      'access_test.c',
      'api_test.c',
      'asking.c',
      'http_test.c',
      'porch.c',
      'websocket_test.c',
    ),
  ],
}
