"""The back end for graphics cards: WebGPU shaders, run through wgpu."""
