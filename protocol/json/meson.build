# Apart from the protocol's library, so that a client that prints no JSON does not link jansson.
jansson = dependency('jansson', version: '>=2.13')
json_lib = static_library('json', 'documents.c', 'writer.c', dependencies: [protocol_dep, jansson])
json_dep = declare_dependency(link_with: json_lib, dependencies: [protocol_dep, jansson])
