// Fetched on first use, to keep the table's own first load small.

export const openAdd = async () => (await import("../sheet/adding.js")).openAdd();
