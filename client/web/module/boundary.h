/* Marks the functions that cross between the module and the page's JavaScript. */
#pragma once

/* Goes before a function that the page calls. */
#define EXPORT(name) __attribute__((export_name(#name)))

/* Goes before the declaration of a function that the page supplies, as `group.name`. */
#define IMPORT(group, name) __attribute__((import_module(#group), import_name(#name)))
