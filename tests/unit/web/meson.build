http_rig_dep = declare_dependency(sources: files('http_rig.c'), dependencies: web_dep)

unit_suites += {
  'web': [
    [http_rig_dep, store_dep, zlib],
    files(
      '../store/store_rig.c',
      'access_test.c',
      'api_test.c',
      'requests.c',
      'http_test.c',
      'websocket_test.c',
    ),
  ],
}
