// The build brings templates in as text.
declare module "*.sh" {
  const text: string;
  export default text;
}

declare module "*.tpl" {
  const text: string;
  export default text;
}
