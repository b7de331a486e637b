// The entry point of an Android program, which the NDK's crtbegin_dynamic.o would supply.

typedef struct {
  void *preinit_array, *init_array, *fini_array;
} Structors;

int main(int count, char** arguments);
void __libc_init(void* stack, void* unused, int (*main)(int, char**), const Structors* structors);

__attribute__((used)) static void start_with_stack(void* stack) {
  static const Structors none = {};
  __libc_init(stack, 0, main, &none);
}

#ifdef __aarch64__
__asm__(".globl _start\n_start:\n  mov x0, sp\n  b start_with_stack\n");
#else
__asm__(".globl _start\n_start:\n  mov %rsp, %rdi\n  and $-16, %rsp\n  call start_with_stack\n");
#endif
