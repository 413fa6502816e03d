"""One plain sentence for each of the compiler and linker errors that beginners meet most."""

import re

from grader.report.cuda_versions import version_sentence

# The first pattern that fits an error's line explains it. `{0}` is the pattern's first group.
_SENTENCES = [
    (
        r"nothing defines `main`",
        "A whole program starts at `int main()`, and none of these files has one.",
    ),
    (
        r"nothing defines `([^`]+)`",
        "Something calls `{0}`, but no function has exactly that name and those parameter types:"
        " if you changed the line that starts it, change that line back.",
    ),
    (
        r"cannot overload functions distinguished by return type|declaration is incompatible with",
        "This function is also declared with another signature: keep its name, return type and"
        " parameters as they were given.",
    ),
    (
        r'calling a (?:constexpr )?__host__ function\("([^"(]+).*from a __(?:global|device)__',
        "`{0}` runs on the CPU, so GPU code cannot call it: mark it `__device__` if it is yours,"
        " or call it outside the kernel.",
    ),
    (
        r'calling a __device__ function\("([^"(]+).*from a __host__',
        "`{0}` runs on the GPU, so only a kernel can call it: move the call into a kernel, or mark"
        " the function `__host__ __device__`.",
    ),
    (
        r'identifier "(?:std::)?(?:cout|cerr|endl)\b.*undefined in device code',
        "A kernel cannot use C++ streams: print with `printf`.",
    ),
    (
        r'identifier "([^"]+)" is undefined in device code',
        "`{0}` lives in the CPU's memory, which a kernel cannot see: pass it as an argument, or"
        " make it `constexpr` or `__constant__`.",
    ),
    (
        r"a __global__ function call must be configured",
        "A kernel is launched, not called: write `kernel<<<blocks, threads>>>(arguments)`.",
    ),
    (
        r"a (?:host|device) function call cannot be configured",
        "Only a kernel can be launched with `<<<...>>>`: put `__global__` before the function.",
    ),
    (
        r"a __global__ function must have a void return type",
        "A kernel cannot return a value: make it `void` and write the result through a pointer.",
    ),
    (
        r"calling a __global__ function.*from a __|kernel launch from __device__",
        "A kernel cannot launch another here: launch both from the host, one after the other.",
    ),
    (
        r"must have a constant value",
        "An array's size must be known when compiling: use a `constexpr` size, or for shared"
        " memory `extern __shared__` with the size in the launch.",
    ),
    (
        r"initializer not allowed for __shared__",
        "A `__shared__` variable cannot have an initial value: let threads write it, then call"
        " `__syncthreads()`.",
    ),
    (
        r"uses too much shared data",
        "A block may declare 48 KiB of shared memory, so make the `__shared__` arrays smaller.",
    ),
    (
        r"a __device__ variable declaration is not allowed|__constant__.*not allowed inside"
        r"|an automatic \"?__(?:constant|device)__",
        "`__constant__` and `__device__` variables belong at the top of the file, outside every"
        " function.",
    ),
    (
        r'no instance of overloaded function "(atomic\w+)"',
        "`{0}` takes the address of a value, then a value of the same type: `{0}(&total, x)`.",
    ),
    (
        r'no instance of overloaded function "cudaMalloc\w*"|parameter of type "void \*\*"',
        "The allocation has to change your pointer, so pass the pointer's address: `&pointer`.",
    ),
    (
        r'"(?:const )?(?:uint3|dim3)" to "|operand types are: .*\b(?:uint3|dim3)\b',
        "`threadIdx`, `blockIdx`, `blockDim` and `gridDim` each hold three numbers: pick one with"
        " `.x`, `.y` or `.z`.",
    ),
    (
        r'identifier "(?:_?syncthreads|__[sS]ync_?[Tt]hreads?_*)" is undefined',
        "The barrier is spelled `__syncthreads()`: two underscores, then lower case.",
    ),
    (
        r'identifier "(?i:thread_?id?x?|block_?id?x?|block_?dim|grid_?dim)" is undefined',
        "The built-in names are spelled `threadIdx`, `blockIdx`, `blockDim` and `gridDim`.",
    ),
    (
        r'identifier "([^"]+)" is undefined',
        "Nothing above this line declares `{0}`: check its spelling, and that it is declared"
        " first and within the same braces.",
    ),
    (
        r"expression must be a modifiable lvalue",
        "The left of this assignment cannot be changed: it is `const`, as inputs are, or is not a"
        " variable.",
    ),
    (
        r"too (few|many) arguments in function call",
        "This call passes too {0} arguments: compare it with the line that starts the function.",
    ),
    (r'expected a ";"', "A semicolon is missing, most often at the end of the line before."),
    (r'expected a "\}"', "A `{{` has no `}}` to close it."),
    (
        r"fatal error: (\S+): No such file",
        "The compiler cannot find `{0}`: a header of your own must lie beside the file that"
        " includes it.",
    ),
]


def plain_sentence(compiler_output: str) -> str | None:
    """About the first error alone, since later ones are often its echoes."""
    first = re.search(r"^.*\berror\b[^:\n]*: .*(?:\n {10,}\S.*)?", compiler_output, re.MULTILINE)
    if first is None:
        return None
    with_quote = re.split(r"\n(?=\S)", compiler_output[first.start() :], maxsplit=1)[0]
    if sentence := version_sentence(with_quote):
        return sentence
    for pattern, explanation in _SENTENCES:
        if match := re.search(pattern, first[0]):
            return explanation.format(*match.groups())
    return None
