// The build serves the library as this module; see ../meson.build.
import library from "tweetnacl";
export default library;
