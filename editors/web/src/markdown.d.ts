// The bundler gives a sample's text.
declare module '*.md' {
  const text: string;
  export default text;
}
