// Which page is shown and at what place, the contents, and light or dark.
import { find, reveal } from "./dom";
import { keep, kept } from "./storage";
import { Store } from "./store";

const pages = [...document.querySelectorAll<HTMLElement>("main > section")];
const menu = find("#menu");

/** The page that is shown, and what follows a "?" in the address. */
export const shown = new Store({ page: find("#start"), query: "" });
/** While there are words to search for, their results stand in place of the page. */
export const searchWords = new Store("");

/** How far down the reader was, for each entry of the browser's history. */
const places = new Map<string, number>();
const visit = (): string | undefined => history.state?.visit;

function setMenu(open: boolean): void {
  menu.setAttribute("aria-expanded", String(open));
  document.body.classList.toggle("menu-open", open);
}

function showPageOrResults(): void {
  find("#found").hidden = !searchWords.value;
  for (const page of pages) page.hidden = !!searchWords.value || page !== shown.value.page;
  setMenu(false);
}

/** Show what the address names; or else this place on its page. */
export function route(place?: HTMLElement): void {
  const [address = "", query = ""] = location.hash.slice(1).split("?");
  const target = place ?? document.getElementById(address) ?? find("#start");
  const page = target.closest<HTMLElement>("main > section") ?? find("#start");
  const isWriting = target.matches(".desk");
  document.body.classList.toggle("writing", isWriting);
  document.body.classList.toggle("wide", isWriting || page.id === "play");
  document.title = `${page.querySelector("h1")?.textContent} · pyclf`;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${page.id}` ? "page" : "false");
  }
  const earlierPlace = places.get(visit() ?? "");
  if (!visit()) history.replaceState({ visit: String(Math.random()) }, "");
  searchWords.value = "";
  shown.value = { page, query };
  showPageOrResults(); // an editor must be visible when it is made
  shown.set(shown.value);
  searchWords.set("");
  const isWholePage = target === page || isWriting || !page.contains(target);
  reveal(isWholePage ? page : target, place ? "center" : "start");
  if (earlierPlace !== undefined || isWholePage) scrollTo(0, earlierPlace ?? 0);
}

export function search(words: string): void {
  searchWords.set(words);
  showPageOrResults();
  scrollTo(0, words ? 0 : (places.get(visit() ?? "") ?? 0));
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  const target = document.getElementById(link.hash.slice(1));
  if (link.matches(".writing .reference") && target) {
    event.preventDefault(); // the equation is beside the editor, so there is no need to leave it
    reveal(target, "center");
  } else if (link.hash === location.hash) {
    event.preventDefault(); // the address will not change, but the page must be shown again
    places.delete(visit() ?? "");
    route();
  }
}

function setUpTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const theme = () => kept.value.theme || (system.matches ? "dark" : "light");
  const apply = () => document.documentElement.setAttribute("data-theme", theme());
  find("#theme").onclick = () => keep("theme", theme() === "dark" ? "light" : "dark");
  system.onchange = apply;
  kept.watch(apply);
  apply();
}

export function setUpFrame(): void {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => route());
  addEventListener("click", followLink);
  addEventListener("scroll", () => {
    const current = visit();
    if (current && !searchWords.value) places.set(current, scrollY);
  });
  menu.onclick = () => {
    setMenu(menu.getAttribute("aria-expanded") !== "true");
    (document.querySelector<HTMLElement>("nav [aria-current=page]") ?? find("nav a")).focus();
  };
  find("nav").onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    setMenu(false);
    menu.focus();
  };
  setUpTheme();
  route();
}
