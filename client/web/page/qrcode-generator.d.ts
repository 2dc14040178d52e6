// The build serves the library as this module; see ../meson.build.
import library from "qrcode-generator";
export default library;
