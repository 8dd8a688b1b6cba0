// Sets inline styles on the page's own elements for a while, and leaves no trace afterwards.

interface Loan {
  /** The `style` attribute as it was found, or undefined once the page has changed it since. */
  found?: string | null;
  /** The attribute as it was last left here. */
  left: string | null;
  properties: Map<string, { before: [string, string]; users: Set<AbortSignal> }>;
}

const loans = /* @__PURE__ */ new WeakMap<Element, Loan>();

export function isLent(element: Element, name: string): boolean {
  return !!loans.get(element)?.properties.has(name);
}

/** Sets a property until every `signal` that asked for it has aborted. It may be called again. */
export function lendStyle(
  element: HTMLElement,
  name: string,
  value: string,
  signal: AbortSignal,
): void {
  const { style } = element;
  const read = (): string | null => element.getAttribute('style');
  const loan: Loan = loans.get(element) ?? { found: read(), left: read(), properties: new Map() };
  const write = (value: string, priority: string): void => {
    if (read() !== loan.left) loan.found = undefined;
    style.setProperty(name, value, priority);
    loan.left = read();
  };
  const { properties } = loan;
  const property = properties.get(name) ?? {
    before: [style.getPropertyValue(name), style.getPropertyPriority(name)],
    users: new Set(),
  };
  loans.set(element, loan);
  properties.set(name, property);
  const known = property.users.has(signal);
  // Observers of the attribute would hear even of a write that changes nothing.
  if (!known || style.getPropertyValue(name) !== value) write(value, 'important');
  if (known) return;
  property.users.add(signal);
  signal.addEventListener('abort', () => {
    property.users.delete(signal);
    if (property.users.size) return;
    write(...property.before);
    properties.delete(name);
    if (properties.size) return;
    loans.delete(element);
    const { found = read() || null } = loan;
    if (found === null) element.removeAttribute('style');
    // A content security policy may refuse the attribute, so that is set only for its spelling.
    else if (((style.cssText = found), read() !== found)) element.setAttribute('style', found);
  });
}
