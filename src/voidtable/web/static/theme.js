// Runs before the first paint, so that a dark room gets no white flash.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "dark";
