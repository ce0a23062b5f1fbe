"""The kind of a defect: SurpriseNet, class means, and the features that they share."""
