"""Explains a build error that comes from a difference between CUDA 12 and CUDA 13."""

import re

_LOCATION = "cudaMemLocation{cudaMemLocationTypeDevice, device}"
# The calls that gained a parameter or changed one, with their forms in CUDA 12 and in CUDA 13.
_CHANGED_CALLS = {
    "cudaMemPrefetchAsync": ("p, bytes, device, stream", f"p, bytes, {_LOCATION}, 0, stream"),
    "cudaMemAdvise": ("p, bytes, advice, device", f"p, bytes, advice, {_LOCATION}"),
    "cudaGraphAddDependencies": ("graph, from, to, count", "graph, from, to, nullptr, count"),
    "cudaGraphRemoveDependencies": ("graph, from, to, count", "graph, from, to, nullptr, count"),
    "cudaGraphGetEdges": ("graph, from, to, &count", "graph, from, to, nullptr, &count"),
    "cudaGraphNodeGetDependencies": ("node, nodes, &count", "node, nodes, nullptr, &count"),
    "cudaGraphNodeGetDependentNodes": ("node, nodes, &count", "node, nodes, nullptr, &count"),
    "cudaGraphAddNode": (
        "&node, graph, after, count, &parameters",
        "&node, graph, after, nullptr, count, &parameters",
    ),
    "cudaStreamUpdateCaptureDependencies": (
        "stream, nodes, count, flags",
        "stream, nodes, nullptr, count, flags",
    ),
    "cudaStreamGetCaptureInfo": (
        "stream, &status, &id, &graph, &nodes, &count",
        "stream, &status, &id, &graph, &nodes, nullptr, &count",
    ),
    "cudaMemcpyBatchAsync": ("..., &failed_index, stream", "..., stream"),
    "cudaMemcpy3DBatchAsync": (
        "count, copies, &failed_index, 0, stream",
        "count, copies, 0, stream",
    ),
}
# The members that CUDA 13 took out of cudaDeviceProp, with the attribute that gives each.
_REMOVED_PROPERTIES = {
    "clockRate": "cudaDevAttrClockRate",
    "memoryClockRate": "cudaDevAttrMemoryClockRate",
    "computeMode": "cudaDevAttrComputeMode",
    "deviceOverlap": "cudaDevAttrGpuOverlap",
    "kernelExecTimeoutEnabled": "cudaDevAttrKernelExecTimeout",
    "maxTexture1DLinear": "cudaDevAttrMaxTexture1DLinearWidth",
    "singleToDoublePrecisionPerfRatio": "cudaDevAttrSingleToDoublePrecisionPerfRatio",
    "cooperativeMultiDeviceLaunch": "cudaDevAttrCooperativeLaunch",
}
# What else CUDA 13 took out, as the compiler's error names it, with what to write in its place.
_REMOVED = [
    (r'"(cudaThreadExit)" is undefined', "`cudaDeviceReset()`"),
    (r'"(cudaThread(Synchronize|[GS]etLimit|[GS]etCacheConfig))" is undefined', "`cudaDevice{1}`"),
    (r'"((cuda\w+)_v[23])" is undefined', "`{1}`"),
    (r'"(cudaLaunchCooperativeKernelMultiDevice)" is', "a launch on each device"),
    (r'"(cudaSetDoubleFor\w+)" is undefined', "nothing: delete the call"),
    (r'"cub(?:::\w+)*" has no member "(Sum)"', "`cuda::std::plus<>{{}}`"),
    (r'"cub(?:::\w+)*" has no member "(Max)"', "`cuda::maximum<>{{}}`"),
    (r'"cub(?:::\w+)*" has no member "(Min)"', "`cuda::minimum<>{{}}`"),
    (r'"cub(?:::\w+)*" has no member "(Equality)"', "`cuda::std::equal_to<>{{}}`"),
    (r'"cub(?:::\w+)*" has no member "(LaneId)"', "`threadIdx.x % 32`"),
    (r'"thrust(?:::\w+)*" has no member "(identity)"', "`cuda::std::identity{{}}`"),
    (r"(?s)error: .*thrust::((?:un|bin)ary_function)", "a struct with no base class"),
    (r"fatal error: (nvToolsExt\.h): No such", "`<nvtx3/nvToolsExt.h>`"),
]
_WRONG_ARGUMENTS = re.compile(r"argument|no suitable|no instance of overloaded|incompatible")


def version_sentence(error: str) -> str | None:
    """`error` is one of the compiler's errors, with the source line that it quotes."""
    message = error.partition("\n")[0]
    named = set(re.findall(r"\w+", error))
    # In a call over several lines, the quoted line may hold only the argument.
    if '"cudaMemLocation"' in message and "cudaMemAdvise" not in named:
        named.add("cudaMemPrefetchAsync")
    for name, (twelve, thirteen) in _CHANGED_CALLS.items():
        if name in named and _WRONG_ARGUMENTS.search(message):
            return (
                f"`{name}` changed between CUDA 12 and CUDA 13. In 13 write `{name}({thirteen})`,"
                f" and in 12 `{name}({twelve})`. To suit both, choose with"
                " `#if CUDART_VERSION >= 13000`."
            )
    member = re.search(r'"cudaDeviceProp" has no member "(\w+)"', message)
    if member and (attribute := _REMOVED_PROPERTIES.get(member[1])):
        return (
            f"CUDA 12 had `{member[1]}`, but CUDA 13 does not. In both you can write"
            f" `cudaDeviceGetAttribute(&value, {attribute}, device)`."
        )
    for pattern, replacement in _REMOVED:
        if found := re.search(pattern, error):
            instead = replacement.format(*found.groups())
            return f"CUDA 12 had `{found[1]}`, but CUDA 13 does not. In its place use {instead}."
    return None
