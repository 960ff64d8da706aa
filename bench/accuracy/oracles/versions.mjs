// The compilers and servers that the truth comes from.
export const TYPESCRIPT = 'typescript@5.9.3';
export const TYPESCRIPT_SERVER = 'typescript-language-server@4.4.1';
export const PYRIGHT = 'pyright@1.1.407';
export const GOPLS = 'golang.org/x/tools/gopls@v0.21.1';
