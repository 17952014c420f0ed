document.body.textContent = "Promptgrove";
