// The OpenGL host looks for this entry beside its own code.
import "@shaderlift/runner/opengl-process";
